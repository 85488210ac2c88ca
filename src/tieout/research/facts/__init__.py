"""Figures as code prints them: each cites its own cell, so none needs the prose checker."""
