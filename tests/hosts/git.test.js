// The npm package from a git URL, for which npm builds the last commit from nothing.

import { pathToFileURL } from "node:url";
import { ROOT } from "../../tools/command.ts";
import { testPackage } from "./consumer.js";
import { execute } from "./site.js";

const commit = execute(ROOT, "git", "rev-parse", "HEAD").trim();
testPackage(() => ["--allow-git=root", `git+${pathToFileURL(ROOT.slice(0, -1))}#${commit}`]);
