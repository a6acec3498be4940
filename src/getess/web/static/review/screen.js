// Review: the queue and the list of corrections.

import { addScreen } from "../shell/router.js";
import { corrections } from "./corrections.js";
import { queue } from "./queue.js";

addScreen({ path: "/review", nav: { label: "Review", order: 60 }, render: queue });
addScreen({ path: "/review/corrections", section: "/review", render: corrections });
