// The class plan's own script.

import { showAddresses } from "./address.ts";

showAddresses();
