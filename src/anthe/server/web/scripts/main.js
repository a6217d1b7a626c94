import { setUpFiles } from "./files.js";
import { setUpPractice } from "./practice.js";
import { setUpTabs } from "./tabs.js";
import { setUpWriting } from "./write.js";

setUpTabs();
setUpWriting();
setUpFiles();
setUpPractice();
