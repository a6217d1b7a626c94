"""Builds a tagger from clean text: noise, fine-tuning, export and calibration."""
