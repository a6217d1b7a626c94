"""Scores of correction and restoration."""
