import { mountPlay } from "./controller.js";

await mountPlay();
