"""What every benchmark suite needs: finding programs, timing them and printing tables."""
