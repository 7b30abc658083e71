// Scores, stakes and moments, as every page writes them.
import { language } from "./words.js";

/** Such as "2½". @param {number} points */
export function scoreText(points) {
    return points % 1 === 0.5 ? `${Math.floor(points) || ""}½` : String(points);
}

/** @param {number} gain */
export const signed = (gain) => gain > 0 ? `+${gain}` : String(gain).replace("-", "−");

/** In the reader's own time zone. @param {number} moment */
export const momentText = (moment) => new Date(moment).toLocaleString(language(),
    { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });
