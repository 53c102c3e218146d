// The npm package, packed from the present build. tests/hosts/git.test.js installs it from git.

import { join } from "node:path";
import { ROOT } from "../../tools/command.ts";
import { testPackage } from "../hosts/consumer.js";
import { execute } from "../hosts/site.js";

testPackage((project) => {
  const tarball = execute(ROOT, "npm", "pack", "--ignore-scripts", "--pack-destination", project);
  return [join(project, tarball.trim())];
});
