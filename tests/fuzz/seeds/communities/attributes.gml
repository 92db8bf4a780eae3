graph [ node [ id 0 label "a" club "x" club "y" ] ]
