"""Forecasts, tuning, hints, reviews and ratings. They take data and return data."""
