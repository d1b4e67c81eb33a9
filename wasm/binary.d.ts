/** The decoding core in base64, or an empty module if there was no toolchain. scripts/build-wasm.mjs writes it. */
declare const binary: string;
export default binary;
