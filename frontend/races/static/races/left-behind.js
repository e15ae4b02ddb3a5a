import { find } from "../js/ui/dom.js";

/** @type {HTMLFormElement} */ (find("#queue")).submit();
