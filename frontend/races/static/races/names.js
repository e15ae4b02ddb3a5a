/**
 * A guest's long name, cut down to what tells guests in one room apart.
 * @param {string} name
 */
export function shortName(name) {
  return name.startsWith("guest-") ? `Guest ${name.slice(-4)}` : name;
}
