//! The home of the benchmarks and examples. It also compiles the code in the README and the manual.
