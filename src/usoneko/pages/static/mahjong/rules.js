/** The rules page needs a script only for its switch. */

import { byId } from "../shell/dom.js";
import { numeralsSwitch } from "./preferences.js";

byId("numerals").append(numeralsSwitch());
