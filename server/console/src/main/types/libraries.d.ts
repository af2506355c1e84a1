// The libraries are classic scripts, which define these globals.
/// <reference types="codemirror" />
/// <reference types="codemirror/addon/hint/show-hint" />
/// <reference types="uplot" />
