name: Set up
description: Installs Node and Rust. The npm scripts install the rest.

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v4
      with:
        node-version: 22
    - uses: dtolnay/rust-toolchain@master
      with:
        toolchain: 1.96.0
