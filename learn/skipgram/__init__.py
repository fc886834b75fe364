"""Skip-gram with negative sampling: one trainer, and the models that are built on it."""
