#version 450
// REPEAT 52: #error\n
