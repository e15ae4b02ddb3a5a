import { mountPlay } from "../play/controller.js";

await mountPlay();
