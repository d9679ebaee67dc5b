import streamlit as st

st.header("checks")
