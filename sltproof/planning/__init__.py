"""What each try at a proof starts from. It is apart from the prover, which is slow to import."""
