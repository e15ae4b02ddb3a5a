import { find } from "../js/ui/dom.js";

const button = find("[data-print]");
button.addEventListener("click", () => print());
button.hidden = false;
