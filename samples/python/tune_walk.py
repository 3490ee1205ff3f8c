#!/usr/bin/env python3
"""Prints a soldier's walk rate, and then changes his file: python3 tune_walk.py human.ext"""

import sys

import extkit

path = sys.argv[1]
print(extkit.read_file(path).locomotion().motion("walk").rate)
with extkit.edit(path) as file:
    file.set("chassis[foot]/run/walk", 6, 1.8, 400)
    file.insert("chassis[foot]", "{Injured 0.5}")
    file.remove("chassis[foot]/swim")
