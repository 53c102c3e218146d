// Builds the package when npm packs it, or installs it into another project from git or a folder.
// npm also runs this after installing this project's own packages, where no build is wanted: that
// includes the first of its two passes over a git dependency.

import { execSync } from "node:child_process";

const { npm_command: command = "", npm_config_local_prefix: project } = process.env;
const isOwnInstall = project === process.cwd() && !["pack", "publish"].includes(command);

// Standard output is kept for npm, whose `pack` prints the name of the tarball there.
if (!isOwnInstall) execSync("npm run build", { stdio: ["ignore", process.stderr, "inherit"] });
