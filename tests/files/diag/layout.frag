#version 450
// FLAGS: -E
	#undef	A	tabs
#undef A /* 倍率 é */ wide
#undef A /* [31m ‮ */ controls
#undef A /* long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long */ middle /* long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long */
#undef A start /* long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long */
#if /* long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long long */ 1 +
#endif
#line 123456 "renamed.glsl"
#undef A renumbered
#line 7 3
#undef A string_number
