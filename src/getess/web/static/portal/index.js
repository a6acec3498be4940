// The topic portal: its screens, and its part of the search.

import { addSearchSection } from "../search/sections.js";
import { addScreen } from "../shell/router.js";
import { pagesScreen, pagesSection } from "./pages.js";
import { proposalsScreen } from "./proposals.js";
import { siteScreen } from "./site.js";
import { sourcesScreen } from "./sources.js";

addScreen({ path: "/topics", nav: { label: "Topics", order: 25 }, render: pagesScreen });
addScreen({ path: "/topics/sources", section: "/topics", render: sourcesScreen });
addScreen({ path: "/topics/proposals", section: "/topics", render: proposalsScreen });
addScreen({ path: "/sites/:site", section: "/topics", render: siteScreen });
addSearchSection({ order: 20, render: pagesSection });
