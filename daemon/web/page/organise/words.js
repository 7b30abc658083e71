// The dictionaries of the organiser's page, one for each topic.
import * as general from "./words/general.js";
import * as pairings from "./words/pairings.js";
import * as players from "./words/players.js";
import * as refusals from "./words/refusals.js";
import * as setup from "./words/setup.js";
import * as standings from "./words/standings.js";
import * as steps from "./words/steps.js";

export const dictionaries = [general, setup, steps, players, pairings, standings, refusals];
