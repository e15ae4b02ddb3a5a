import { gettext } from "../js/ui/language.js";

/**
 * A guest's long name, cut down to what tells guests in one room apart.
 * @param {string} name
 */
export function shortName(name) {
  // Translators: code is four letters and digits.
  return name.startsWith("guest-") ? gettext("Guest %(code)s", { code: name.slice(-4) }) : name;
}
