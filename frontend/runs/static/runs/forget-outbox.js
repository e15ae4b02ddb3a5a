/** For a result page. A run that ends during a reload leaves its last commands in storage. */

import { Outbox } from "./outbox.js";

const [, runId] = location.pathname.match(/^\/runs\/([^/]+)\//) ?? [];
if (runId) new Outbox(runId).clear();
