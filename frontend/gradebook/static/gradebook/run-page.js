import { find, readJson } from "../js/ui/dom.js";
import { mountReplay } from "../review/replay.js";

/** @import { Review } from "../review/types.js" */

/** @type {Review} */
const review = readJson("review-data");
const host = find("#replay");
const replay = await mountReplay(host, review, {
  continuous: true,
  themesAt: host.dataset.themesAt,
});

// A link to a puzzle's commonest mistake opens on that move.
const index = review.puzzles.findIndex(({ number }) => location.hash === `#${number}`);
if (index >= 0) replay.open(index, (review.puzzles[index].first_mistake ?? -1) + 1);
