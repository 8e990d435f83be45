float twice(float value) {
    return 2.0 * value;
}
