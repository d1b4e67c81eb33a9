/** Called now and then by a long step, with the share of it that is done, from 0 to 1. */
export type ReportShare = (share: number) => void;
