#version 450
// Anything goes in a comment: é 倍 �
void main() {
    int a = 1;
    int b = 2 − 1;
    int c = @;
    int d = 倍率;
    int e = �;
    int f = \ 1;
    int g = "open;
    ;
}
