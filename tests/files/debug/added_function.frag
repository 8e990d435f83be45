#version 450
// FLAGS: -gVS
// SHOW: = OpFunction |OpExtInst.*DebugFunctionDefinition
layout(location = 0) out float result;
float first[4][70];
float second[4][70];
void main() {
    result = float(first == second);
}
