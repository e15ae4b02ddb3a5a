import { drawThumbnails } from "../boards/index.js";

await drawThumbnails();
