#version 450
// FLAGS: --to glsl450
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Data { int count; int values[]; };

int never_returns() {
    for (;;) {}
    return 0;
}

void main() {
    int sum;
    if (count == 0) {
        sum = 1;
    } else if (count == 1) {
        return;
    } else {
        sum = never_returns();
    }
    for (int i = 0, j = values.length(); i < j; ++i, j -= 2) {
        if (values[i] < 0) continue;
        if (values[j] < 0) {} else break;
        int sum = i * j;
        values[i] += sum;
        continue;
    }
    for (int i = 0; i < 4; i++) values[i]--;
    while (sum-- > 0) count++;
    while (++sum < 3) count++;
    while (bool more = sum < 9) sum += int(more);
    do {
        if (sum == 5) continue;
        sum /= 2;
    } while (sum > 2 && values[sum] != 0);
    do {
        if (sum == 7) continue;
        count++;
    } while ((sum += 2) < 20);
    switch (sum) {
        case 0:
        case 1:
            int shared_by_clauses = 3;
            count = shared_by_clauses;
        default:
            shared_by_clauses = 4;
            count += shared_by_clauses;
            break;
        case -2: {
            int own = count;
            values[own] = own;
        }
    }
    return;
}
