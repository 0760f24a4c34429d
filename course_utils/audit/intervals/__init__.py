"""Confidence intervals. docs/intervals.md gives the methods and their sources.

NaN means undefined throughout, and whatever is computed from a NaN is NaN.
"""
