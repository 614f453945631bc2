// Small meshes in each form of MSH, from which `make fuzz` starts.
Macro SaveEach
  For form In {0:3}
    Mesh.Binary = form % 2; Mesh.MshFileVersion = form < 2 ? 2.2 : 4.1;
    Save Sprintf("corpus/seed-%g-%g.msh", seed, form);
  EndFor
  seed += 1;
Return

seed = 0;
Point(1) = {0, 0, 0, 9}; Point(2) = {2, 0.1, 0, 9}; Point(3) = {1.7, 1, 0, 9}; Point(4) = {0, 1.3, 0, 9};
Line(1) = {1, 2}; Line(2) = {2, 3}; Line(3) = {3, 4}; Line(4) = {4, 1};
Curve Loop(1) = {1:4}; Plane Surface(1) = {1};
Physical Point(7) = {3}; Physical Curve("two sides") = {1, -2}; Physical Surface("a", 1) = {1}; Physical Surface(9) = {1};
Mesh 2; Call SaveEach;
Mesh.SaveParametric = 1; SetOrder 2; Call SaveEach; Mesh.SaveParametric = 0;

Plugin(NewView).NumComp = 3; Plugin(NewView).Run; View[0].Name = "u";
For form In {0:3}
  Mesh.Binary = form % 2; Mesh.MshFileVersion = form < 2 ? 2.2 : 4.1;
  Save View[0] Sprintf("corpus/field-%g.msh", form);
EndFor

Transfinite Curve{1:4} = 2; Transfinite Surface{1}; Recombine Surface{1};
Extrude {0, 0.2, 1} { Surface{1}; Layers{2}; Recombine; }
Physical Volume("b") = {1};
Mesh.ElementOrder = 2; Mesh.SecondOrderIncomplete = 1;
Mesh 1; Mesh 3; Call SaveEach;
Mesh.ElementOrder = 1; Mesh 1; Mesh 3; PartitionMesh 2; Call SaveEach;
