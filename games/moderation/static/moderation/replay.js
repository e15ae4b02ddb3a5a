import { find, readJson } from "../js/ui/dom.js";
import { mountReplay } from "../review/replay.js";

await mountReplay(find("#replay"), readJson("review-data"), { continuous: true });
