// A browser allows six connections to a host, for all its tabs together, and an open event stream
// takes one. So there are places for only a few streams, and they go to the tabs that were used
// last. The tabs agree through localStorage, which alone they share over plain HTTP on iOS 14.
import { recall, remember } from "./settings.js";

const PLACES = 3;
const thisTab = Math.random().toString(36).slice(2);

const otherHolders = () =>
    (recall("streams") ?? "").split(" ").filter((tab) => tab && tab !== thisTab);

export const hasPlace = () => (recall("streams") ?? "").split(" ").includes(thisTab);

/** If all are taken, the tab that was used longest ago loses its own; it may be long dead. */
export function takePlace() {
    remember("streams", [thisTab, ...otherHolders()].slice(0, PLACES).join(" "));
}

export function takeFreePlace() {
    if (!hasPlace() && otherHolders().length < PLACES) takePlace();
}

export function leavePlace() {
    if (hasPlace()) remember("streams", otherHolders().join(" "));
}
