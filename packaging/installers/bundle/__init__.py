"""The frozen folder that every installer holds."""
