// The build writes packs.mjs into the zip.

export const packs: { name: string; module: string; hash: string; title: string }[];

/** The file that a new Worker starts with. */
export const startFile: string;
