// Scores, stakes and moments, as every page writes them.
import { language } from "./words.js";

/** Such as "2½", or with two decimals at most. @param {number} points */
export function scoreText(points) {
    const rounded = Math.round(points * 100) / 100;
    if (rounded % 1 === 0.5) return `${Math.floor(rounded) || ""}½`;
    return rounded % 1 ? rounded.toLocaleString(language(), { useGrouping: false }) : `${rounded}`;
}

/** @param {number} gain */
export const signed = (gain) => gain > 0 ? `+${gain}` : String(gain).replace("-", "−");

/** In the reader's own time zone. @param {number} moment */
export const momentText = (moment) => new Date(moment).toLocaleString(language(),
    { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });
