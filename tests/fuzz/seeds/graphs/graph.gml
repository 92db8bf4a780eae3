graph [
 node [ id 1 label "a &#233;" ]
 node [ id 2 ]
 edge [ source 1 target 2 weight 3 ]
]
