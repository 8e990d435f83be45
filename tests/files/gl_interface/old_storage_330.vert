#version 330
// VERB: check
// FLAGS: --api gl
attribute int count;
centroid varying vec4 fine;
out int unmarked;
flat varying vec4 unvaried;
layout(location = 1) attribute vec4 placed;
varying Block { vec4 first; };
out Other { varying vec4 second; };
varying;
uniform;
out Unsized { vec4 third; } unsized[];
