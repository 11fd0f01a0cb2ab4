/** The library's directory: `lib` in a checkout, and `dist` in the package, where it is one bundled file. */
export const LIBRARY_FOLDER = __dirname;
