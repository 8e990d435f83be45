#error first
#error second
