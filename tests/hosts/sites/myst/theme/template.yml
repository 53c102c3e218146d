jtex: v1
title: No theme
files: []
