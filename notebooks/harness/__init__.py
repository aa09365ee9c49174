"""What only the notebooks need: corpus generators, the arms, attacks and training."""
