export { GLOSSARY } from "./terms.js";
