#version 450
// FLAGS: -E
#def\
ine SUM\
(a, b) a + \
    b
#define SPACED \
 (a)
a_long_na\
\
me_that_goes_on_for_longer_than_the_first_copy_of_it 1.\
5e\
+3 <\
<\
= .\
5 "str\
ing" SUM(1, 2) SPACED
// a comment \
that goes on
/\
* a comment *\
/ after /\
/ another
line __LINE__
