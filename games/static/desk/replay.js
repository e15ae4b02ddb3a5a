import { mountReplay } from "../js/review/replay.js";
import { find, readJson } from "../js/ui/dom.js";

await mountReplay(find("#replay"), readJson("review-data"), { continuous: true });
