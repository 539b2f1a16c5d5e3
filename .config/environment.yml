# What `./dev` takes from conda-forge when the machine lacks it.
dependencies:
  - rust=1.96.0
  - rust-std-wasm32-unknown-unknown=1.96.0
  - trunk=0.21.14
  - binaryen
  - nodejs=22
