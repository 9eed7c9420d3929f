"""Replaces the stock hook, which copies every NLTK corpus on the build machine into the bundle."""

from PyInstaller.utils.hooks import collect_data_files

datas = collect_data_files("nltk", includes=["VERSION"])
