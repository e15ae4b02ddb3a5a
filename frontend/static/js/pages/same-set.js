import { drawThumbnails } from "../boards/index.js";
import { offerToCopy } from "../ui/copy.js";
import { find } from "../ui/dom.js";

if (document.querySelector("#set-link")) {
  offerToCopy(find("[data-copy]"), find("#set-link"), find("[data-copied]"));
}

await drawThumbnails();
