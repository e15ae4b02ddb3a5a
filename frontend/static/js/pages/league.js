import { offerToCopy } from "../ui/copy.js";
import { find } from "../ui/dom.js";

offerToCopy(find("[data-copy]"), find("#invite-link"), find("[data-copied]"));
